#!/usr/bin/env bash
# Starts the real host on a throwaway home, has the scripted model answer one prompt, and stops the host again.
# It is for systems that the end-to-end tests do not run on. The argument is the folder that holds sotto and xtask.
set -euo pipefail
built=$(cd "$1" && pwd)
scratch=$(mktemp -d)
export DSH_HOME=$scratch/dsh DEEPSEEK_API_KEY=sk-scripted-model DEEPSEEK_BASE_URL
mkdir "$DSH_HOME" "$scratch/my 项目"
cp "$(dirname "$0")/../crates/testkit/src/world/offline.patch.yml" "$DSH_HOME/cordis.patch.yml"
cd "$scratch/my 项目"

"$built/xtask" model >"$scratch/url" &
model=$!
trap '"$built/sotto" host logs || true; "$built/sotto" host stop; kill "$model"' EXIT
until read -r DEEPSEEK_BASE_URL <"$scratch/url"; do
  kill -0 "$model"
  sleep 0.1
done

"$built/sotto" -p "hello 你好" </dev/null | grep "ECHO.*hello 你好"
