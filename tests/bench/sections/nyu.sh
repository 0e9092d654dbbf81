# shellcheck shell=bash disable=SC2154 # tests/bench/run sets the variables

bench_nyu() {
    local rounds=872
    mkdir -p course
    cp "$here/nyu/Code.asm" "$root/programs/nyu/dot/Config.txt" course
    printf '%s\n' $rounds 6400 64 3 1 >course/SDMEM.txt
    seq 131072 >course/VDMEM.txt
    best 10 "$chime" run --iodir course --json
    expect ' *"instructions": 700222,'
    sed -n 12800p course/VDMEMOP.txt >out
    expect $((12800 + rounds * 3 * 6400))
    row "NYU dialect, 700,000 instructions and full memory files" "$wall * 1e3" ms "under 100"
}
