title: Third Zine
style: arda
editor: The Editor
email: editor@example.org
terms: {price: 0.50, email_price: 0.20}
