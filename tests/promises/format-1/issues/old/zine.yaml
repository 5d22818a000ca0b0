title: Old Zine
style: own
editor: The Editor
masthead: A *frozen* zine.
email: editor@example.org
address: Box 1, Exampletown
paper_address: 1 Example Street
terms: {price: 0.50, back_issue: 1.00, trades: true, free_to: [the Archivist]}
