# Only for people who go by several names, look like someone else, or ask for a pseudonym.
# Player One: {aliases: [P. One], distinct_from: [Player Once], pseudonym: The Sultan}
