#!/usr/bin/env bash
# Submits a command as a Slurm job array.
# In the command, {task} stands for the task's number, from 1, and {tasks} for the number of tasks.
set -euo pipefail

# Slurm runs a copy of this script for each task. With `exec`, Slurm's signals reach the command itself.
if [[ ${1-} == --as-task ]]; then
    command=("${@:3}")
    command=("${command[@]//\{tasks\}/$2}")
    exec "${command[@]//\{task\}/$SLURM_ARRAY_TASK_ID}"
fi

usage() {
    echo "usage: $0 TASKS [SBATCH-OPTION...] -- COMMAND..., with {task} somewhere in the command" >&2
    exit 2
}

[[ ${1-} =~ ^[1-9][0-9]*$ ]] || usage
tasks=$1 options=()
shift
while (($#)) && [[ $1 != -- ]]; do
    options+=("$1")
    shift
done
[[ $* == *'{task}'* ]] || usage
shift

exec sbatch --array="1-$tasks" --requeue --open-mode=append --job-name=sowflip "${options[@]}" \
    "$0" --as-task "$tasks" "$@"
