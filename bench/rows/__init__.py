"""The measurements. Each module starts its own servers, and has `measure(quick)`."""
