#!/usr/bin/env bash
# Downloads SmolLM2-SIZE-Instruct, and gives it to a running Ollama as smollm2-SIZE, in 8 bits, on one thread.
# Needs ollama, and `pip install huggingface_hub gguf`. Usage: scripts/smollm2.sh 135M|360M|1.7B
set -euo pipefail
size="${1:?give a size: 135M, 360M or 1.7B}"
name="smollm2-$(echo "$size" | tr '[:upper:]' '[:lower:]')"
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT
cd "$work"

hf download "HuggingFaceTB/SmolLM2-$size-Instruct" --quiet --local-dir weights \
  config.json generation_config.json special_tokens_map.json tokenizer.json tokenizer_config.json model.safetensors
echo "FROM ./weights" >Modelfile
ollama create "$name" --quantize q8_0

# Ollama's converter does not know how this model splits text. Left so, the model copies "ls -l" as "ls  -l".
converted="$(ollama show "$name" --modelfile | sed -n 's/^FROM //p')"
gguf-new-metadata --force --pre-tokenizer smollm "$converted" model.gguf
printf 'FROM ./model.gguf\nPARAMETER num_thread 1\n' >Modelfile
ollama create "$name"
