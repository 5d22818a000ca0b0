Player A: {aliases: [Player Ay], distinct_from: [Player B]}
Player C: {pseudonym: The Sultan}
