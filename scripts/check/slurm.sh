#!/usr/bin/env bash
# Runs scripts/slurm_array.sh under a private Slurm on loopback, with a task that is cancelled and one that is
# requeued, and fails unless the results are those of one machine. Needs slurmctld, slurmd, slurm-client and munge.
set -euo pipefail

if (($# != 1)); then
    echo "usage: $0 SOWFLIP" >&2
    exit 2
fi
sowflip=$(realpath "$1") array=$(realpath "$(dirname "$0")/../slurm_array.sh")
host=$(hostname -s) user=$(id -un) port=$((20000 + RANDOM % 10000)) daemons=()
PATH=$PATH:/usr/sbin

fail() {
    tail -n 20 ./*.log ./*.out >&2 || true
    echo "error: $1" >&2
    exit 1
}

# The daemons listen on the address of the host's name.
read -r address _ < <(getent ahostsv4 "$(hostname)")
[[ $address == 127.* ]] || fail "this host's name resolves to $address, which is not on loopback"

folder=$(mktemp -d)
export SLURM_CONF=$folder/slurm.conf
clean_up() {
    timeout 10 scancel --signal=KILL --full --name=sowflip || true
    kill "${daemons[@]}" || true
    wait
    rm -rf "$folder"
}
trap clean_up EXIT
cd "$folder"

wait_until() {
    local deadline=$((SECONDS + 120))
    until "$@"; do
        ((SECONDS < deadline)) || fail "timed out waiting for: $*"
        sleep 0.1
    done
}

is_idle() { [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle && -z $(squeue --noheader) ]]; }
file_contains() { grep -qs "$1" "$2"; }

start_slurm() {
    mkdir state spool
    cat >slurm.conf <<END
ClusterName=check
SlurmctldHost=$host($address)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$user
SlurmdUser=$user
AuthInfo=socket=$folder/munge.socket,cred_expire=10
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=$host NodeAddr=$address CPUs=3
PartitionName=all Nodes=ALL Default=YES
END
    mungekey --create --keyfile="$folder/munge.key"
    munged --foreground --force --socket="$folder/munge.socket" --key-file="$folder/munge.key" \
        --pid-file="$folder/munge.pid" --seed-file="$folder/munge.seed" 2>munged.log &
    daemons+=($!)
    wait_until test -S munge.socket
    slurmctld -D >slurmctld.log 2>&1 &
    daemons+=($!)
    slurmd -D >slurmd.log 2>&1 &
    daemons+=($!)
    wait_until is_idle
    [[ $(ss -Hltn "( sport = $port or sport = $((port + 1)) )" | grep -c " $address:") == 2 ]] ||
        fail "the daemons do not listen on loopback alone"
}

# Prints the games without their times, which differ from run to run.
games_in() { cat "$@" | sed -E 's/"seconds":\[[^]]*\]//g' | sort; }

check_match() {
    # While the file `hold` is there, this engine pauses at its third game, so the signals arrive in mid-match.
    cat >engine <<'END'
#!/usr/bin/env bash
while read -r line; do
    [[ $line != newgame ]] || ((++games < 3)) || while [[ -e hold ]]; do
        echo held >"held-$SLURM_ARRAY_TASK_ID"
        sleep 0.1
    done
    echo "$line"
done | "$1"
END
    chmod +x engine
    local job match=("$sowflip" match --variant othello6 --games 18 --openings balanced:6 --each depth=3
        --engine 'name=a {} $ b' option.level=5 --engine name=c cmd=./engine "arg=$sowflip")
    local task=("${match[@]}" --shard '{task}/{tasks}' --out 'shards/{task}')
    "${match[@]}" --out whole >/dev/null

    touch hold
    job=$("$array" 3 --parsable --output=%a.out -- "${task[@]}")
    for number in 1 2 3; do wait_until file_contains held "held-$number"; done
    scancel "${job}_1"
    scontrol requeue "${job}_2"
    for number in 1 2; do wait_until file_contains interrupted "$number.out"; done
    rm hold
    wait_until is_idle
    "$sowflip" report --json shards/* 2>/dev/null | grep -q '"missing":4\b' ||
        fail "the cancelled task should lack 4 games"

    "$array" 3 --parsable --output=%a.out --array=1 -- "${task[@]}" >/dev/null
    wait_until is_idle
    diff <(games_in whole/games.jsonl) <(games_in shards/*/games.jsonl) || fail "the games differ"
    echo "match: $(games_in shards/*/games.jsonl | wc -l) games, the same as on one machine"
}

check_self_play() {
    local play=("$sowflip" train othello6 selfplay --batches 2 --batch-size 5 --depth 2 --solve 6)
    "$array" 2 --parsable --output=%a.out -- "${play[@]}" spread --seed '{task}' >/dev/null
    for seed in 1 2; do "${play[@]}" alone --seed "$seed"; done
    wait_until is_idle
    diff -r alone spread || fail "the files of self-play differ"
    echo "self-play: $(find spread -type f | wc -l) files, the same as on one machine"
}

check_book() {
    local learn=("$sowflip" book learn --variant abapa --positions 200 --ply-cost 0.1 --set depth=2 --set hash=1)
    "$array" 2 --parsable --output=%a.out -- "${learn[@]}" --shard '{task}/{tasks}' --out 'spread{task}.book' >/dev/null
    for shard in 1 2; do "${learn[@]}" --shard "$shard/2" --out "alone$shard.book" >/dev/null; done
    wait_until is_idle
    ! cmp --silent spread1.book spread2.book || fail "the shards grew the same lines"
    for books in alone spread; do "$sowflip" book merge --out "$books.book" "$books"[12].book >/dev/null; done
    cmp alone.book spread.book || fail "the books differ"
    echo "book: the same as on one machine"
}

check_analysis() {
    local analyze=("$sowflip" analyze whole/games.jsonl --every-move --set depth=2 --json)
    "$array" 3 --parsable --output=part%a.jsonl --error=part%a.log --open-mode=truncate -- \
        "${analyze[@]}" --shard '{task}/{tasks}' >/dev/null
    "${analyze[@]}" >alone.jsonl
    wait_until is_idle
    diff <(sort alone.jsonl) <(sort part*.jsonl) || fail "the analyses differ"
    echo "analysis: $(wc -l <alone.jsonl) positions, the same as on one machine"
}

start_slurm
check_match
check_analysis
check_book
if "$sowflip" train --help &>/dev/null; then
    check_self_play
else
    echo "self-play: NOT CHECKED, since this build lacks the feature train"
fi
