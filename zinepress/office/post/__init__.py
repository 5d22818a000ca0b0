"""The post room: who gets an issue, on paper or by e-mail, and what he is charged."""
