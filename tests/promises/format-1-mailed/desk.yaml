format: 1
paper: a4
site: {title: Third Register, id: third-register, url: "https://example.org/zines/"}
