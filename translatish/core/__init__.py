"""Training, in torch. Nothing else imports this, and it also runs on a GPU host's Python 3.12."""
