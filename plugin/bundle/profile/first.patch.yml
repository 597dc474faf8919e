# Your settings for the profile that Sotto runs. Sotto wrote this file once and will not change it.

# These two attach the raw session log and the list of plugins to model requests.
- { id: session-log-deepseek, disabled: true }
- { id: plugin-package-inventory-deepseek, disabled: true }
