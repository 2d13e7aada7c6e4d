name: skillwright
description: Lints Agent Skills (SKILL.md) and annotates what is broken.
branding:
  icon: check-circle
  color: blue

inputs:
  paths:
    description: Files and folders to check, one on each line.
    default: .
  strict:
    description: Whether warnings fail the step too.
    default: 'false'
  hosts:
    description: Agents that must load every skill, separated by commas or blanks.
    default: ''
  sarif-file:
    description: Where to write the findings as SARIF too.
    default: ''
  working-directory:
    description: The folder that the paths start from.
    default: .

runs:
  using: composite
  steps:
    - name: Build skillwright
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --include=dev --ignore-scripts --no-audit --no-fund && npm run --silent build

    # Inputs travel in the environment. Written into the script, they would be run as shell code.
    - name: Check skills
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_HOSTS: ${{ inputs.hosts }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
      run: node "$GITHUB_ACTION_PATH/scripts/action.mjs"
