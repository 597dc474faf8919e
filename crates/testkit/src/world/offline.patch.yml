# Keeps a throwaway host off the network.

# Telemetry.
- id: session-telemetry-otel
  disabled: true

# Extra data in model requests.
- id: session-log-deepseek
  disabled: true
- id: plugin-package-inventory-deepseek
  disabled: true

# Signing in to a DeepSeek account.
- id: deepseek-account
  disabled: true
- id: llm-deepseek-account
  disabled: true
- id: account-controller
  disabled: true

# Web search.
- id: web-search-deepseek
  disabled: true
- id: web-deepseek-api
  disabled: true

# Not about the network: the page's welcome dialog, which comes at a moment of its own, counts as read.
- id: ui-settings-general
  config: { welcomeNoticeVersion: '2026-09-28.1' }

# Nor is this: on a busy machine Chromium can miss two pings, and the host would then cut it off.
- id: typert-gateway
  config: { websocketHeartbeatIntervalMs: 60000 }
