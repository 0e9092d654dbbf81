        .macro  show value
        PRINT   \value
        .endm
