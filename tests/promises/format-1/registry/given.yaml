# Every number that zinepress has given. It keeps this file itself.
- {number: 1989Duu01, issue: old/3}
- {number: 1989Erb32, issue: old/3}
- {number: 1989Erb32, void: never began}
