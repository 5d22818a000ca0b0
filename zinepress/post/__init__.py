"""The post room: readers, booklets, labels, postage, accounts and e-mail."""
