format: 1
paper: a4
archival: false
site: {title: Frozen, url: "https://example.org/", description: A frozen desk.}
