"""The SayCan loop. It sees the world only through the Protocols in `core.ports`."""
