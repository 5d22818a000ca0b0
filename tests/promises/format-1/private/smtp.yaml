host: smtp.example.org
user: editor@example.org
