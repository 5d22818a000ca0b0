to: ftps://editor@127.0.0.1:43119/zines
