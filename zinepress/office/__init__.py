"""The editor's dealings with his readers: their list, accounts, copies and orders."""
