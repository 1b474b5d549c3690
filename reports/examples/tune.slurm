#!/bin/sh
# Runs one `wavetune tune` as a Slurm job array, and merges its shards when they have all ended.
#
#     sh tune.slurm SHARDS OUT [ARGUMENTS OF TUNE...]
#     sh tune.slurm 16 sweep corpus/ --sweep threshold=0..32
#
# wavetune must be on PATH, and this folder on a file system that the nodes share. Slurm's own variables,
# such as SBATCH_PARTITION and SBATCH_TIMELIMIT, apply. CPUS sets the cores of each task.
#SBATCH --job-name=wavetune
set -eu

if [ "${WAVETUNE_STEP:-}" = shard ]; then
    shards=$1 out=$2
    shift 2
    exec wavetune tune "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" --out "$out" \
        --threads "${SLURM_CPUS_PER_TASK:-1}"
elif [ "${WAVETUNE_STEP:-}" = merge ]; then
    exec wavetune merge "$2" --out "$2"
fi

shards=${1:?how many shards?} out=${2:?which output folder?}
mkdir -p "$out"
array=$(WAVETUNE_STEP=shard sbatch --parsable --array="1-$shards" --cpus-per-task="${CPUS:-1}" \
    --output="$out/task-%a.log" "$0" "$@")
# A shard exits with 1 for a wrong workload and is still whole, so the merge runs after any ending.
WAVETUNE_STEP=merge sbatch --dependency="afterany:${array%%;*}" --output="$out/merge.log" "$0" "$@"
