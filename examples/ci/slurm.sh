#!/bin/sh
# Verifies the workspace in the current folder as a Slurm array, merges the
# reports, and exits as `judge verify` would.
#
#   slurm.sh [SHARDS [ARGUMENTS OF VERIFY...]]
#
# Every node needs judge on PATH, and must see this folder and JUDGE_CACHE,
# which is kept between runs. Choose a partition or an account with sbatch's own
# variables, such as SBATCH_PARTITION.
set -eu

shards=${1:-4}
[ $# -eq 0 ] || shift
export JUDGE_CACHE="${JUDGE_CACHE:-$HOME/.cache/judge}"

# A folder for each run, so that no earlier report can stand in for a lost one.
mkdir -p reports
out=$(mktemp -d reports/run-XXXXXX)

# The report has a file of its own, as a site's prolog may write to the log.
cat > "$out/task.sh" <<TASK
#!/bin/sh
exec judge verify --shard auto --json "\$@" > "$out/shard-\$SLURM_ARRAY_TASK_ID.json"
TASK

# sbatch fails if any task does; the merge then says what went wrong.
sbatch --wait --job-name=judge --array="1-$shards" --cpus-per-task=1 --mem=2G --time=30 \
	--output="$out/shard-%a.log" "$out/task.sh" "$@" >&2 || true

echo "The reports and logs are in $out" >&2
exec judge report "$out"/shard-*.json --junit "$out/junit.xml" --html "$out/report.html"
