"""What a relay's command and its workers share: its settings, keys, certificate and connection to NATS."""
