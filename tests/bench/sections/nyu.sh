# shellcheck shell=bash disable=SC2154 # tests/bench/run sets the variables

# nyu_row NAME INSTRUCTIONS ADDRESS WORD [TARGET]: runs ./course, and checks one word of VDMEM.
nyu_row() {
    best 10 "$chime" run --iodir course --json
    expect " *\"instructions\": $2,"
    sed -n "$(($3 + 1))p" course/VDMEMOP.txt >out
    expect "$4"
    row "$1" "$wall * 1e3" ms "${5-}"
}

bench_nyu() {
    local rounds=872 sum
    mkdir -p course
    cp "$here/nyu/Code.asm" "$root/programs/nyu/dot/Config.txt" course
    printf '%s\n' $rounds 6400 64 3 1 >course/SDMEM.txt
    seq 131072 >course/VDMEM.txt
    sum=$((12800 + rounds * 3 * 6400))
    nyu_row "NYU dialect, 700,000 instructions and full memory files" 700222 12799 $sum "under 100"

    # The same work with no branch.
    awk -v rounds=$rounds '/^ADD SR6 SR0/ { reset = $0; inside = 1; next }
        /^BLT/ {
            for (i = 0; i < rounds * 100; i++)
                printf "%s%s%s", i % 100 ? "" : reset "\n", body, "SUB SR1 SR1 SR5\n"
            exit
        }
        inside { body = body $0 "\n"; next }
        { print }' "$here/nyu/Code.asm" >course/Code.asm
    nyu_row "  unrolled to as many lines" 698477 12799 $sum
    row "  peak memory" "$peak / 1024" MiB

    # Each round adds twice word 12801, which holds 12802, to word 64.
    cp "$here/nyu/mixed.asm" course/Code.asm
    printf '%s\n' $rounds 12800 128 2 1 >course/SDMEM.txt
    sum=$((65 + rounds * 2 * 12802))
    nyu_row "  a loop of strides, gathers and shuffles" 700224 64 $sum "under 100"
    sed -i 's/^vdmBankBusyTime.*/vdmBankBusyTime = 6/' course/Config.txt
    nyu_row "  that loop with a bank busy time of 6" 700224 64 $sum "under 100"
}
