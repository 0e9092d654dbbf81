; Every node of a one-way ring sends a long vector two nodes on. With one channel a link, each packet
; holds its first link and waits for the next, which its neighbour's packet holds: deadlock.
;     chime run programs/network/deadlock.s --set net.topology=uniring:4 --set net.vcs=1
; The cure is a second virtual channel, which packets change to at a dateline: --set net.vcs=2.
; Node i then ends with the number of node i - 2.
        .data
got:    .space  64 * 8

        .text
        NODEID  R1
        MOVV    V1,R1
        ROUTEV  V2,V1,pm2+1
        SV      V2,got
        HALT
