# Applied over every other layer of a host that Sotto starts, so it holds even when our packages are skipped.

- insert:
    - { id: sotto-guard, name: ./guard.js }

# No TCP port until the plugin sets this switch and refreshes the loader's entries.
- { id: webserver, disabled: &until-web !!js "!globalThis.sottoWebEnabled" }
- { id: web-runtime, disabled: *until-web }
