"""The family’s book: people, records and past sheets, from pads and games around one device."""
