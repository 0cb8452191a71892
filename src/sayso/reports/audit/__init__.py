"""An audit for people and for programs. Import only the output that is wanted."""
