#!/usr/bin/env bash
#SBATCH --job-name=tda
#SBATCH --output=tda-%A-%a.log
#
# One shard of `tda subsample` for each task of a Slurm array:
#
#   sbatch --array=0-3 subsample.sbatch 4 data.csv --size 500 --count 20000
#
# The number of shards is an argument so that one task can be run again alone, with --array=2.
set -euo pipefail
shards=$1
shift
exec tda subsample "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" \
  --threads "${SLURM_CPUS_PER_TASK:-1}" --output "part-$SLURM_ARRAY_TASK_ID.sub"
