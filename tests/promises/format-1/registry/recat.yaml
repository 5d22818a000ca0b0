je: {new: cd04, name: Dual Space, provisional: true}
fh: {covers: [Colonia III, Colonia IV]}
