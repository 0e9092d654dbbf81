# shellcheck shell=bash
# Bash completion for chime. It does not need the bash-completion package.

# Answers `commands`, `operands COMMAND`, `flags COMMAND`, `words CAPITALS` and `values KEY`.
_chime_table() {
    case $* in
    #@BASH_TABLES@
    'words DESIGN') _chime_table values conv.design && echo all ;;
    'values net.topology') _chime_table words TOPOLOGY ;;
    esac
}

# _chime_offer PREFIX: each line of the input that, after PREFIX, continues $current.
_chime_offer() {
    local word
    while IFS= read -r word; do
        [[ -n $word && $1$word == "$current"* ]] && COMPREPLY+=("$1$word")
    done
}

_chime_offer_files() {
    compopt -o filenames 2>/dev/null
    _chime_offer "$1" < <(compgen -f -- "${current#"$1"}")
}

# _chime_argument USAGE PREFIX: USAGE is as --help shows it, such as PRESET|FILE or KEY=VALUE.
_chime_argument() {
    local usage=$1 prefix=$2 typed=${current#"$2"} choice choices
    if [[ $usage == KEY=* && $typed == *=* ]]; then
        # Each value of a list is completed by itself.
        _chime_offer "${current%"${current##*[=,]}"}" < <(_chime_table values "${typed%%=*}")
    elif [[ $usage == KEY=* ]]; then
        _chime_offer "$prefix" < <(_chime_table words KEY)
    elif [[ $usage == *=FILE && $typed == *=* ]]; then
        _chime_offer_files "$prefix${typed%%=*}="
    elif [[ $usage != *=* ]]; then
        IFS='|' read -ra choices <<<"${usage//[][]/}"
        for choice in "${choices[@]}"; do
            if [[ $choice =~ ^[[:lower:]-]+$ ]]; then
                _chime_offer "$prefix" <<<"$choice"
            else
                _chime_offer "$prefix" < <(_chime_table words "$choice")
            fi
        done
        # Files would bury the names, so they are offered only when no name fits.
        if ((!${#COMPREPLY[@]})) &&
            [[ $usage =~ FILE|DIR|FOLDER|IMAGE|SUBMISSION|ASSIGNMENT|PART|SHARD|\.[[:lower:]] ]]; then
            _chime_offer_files "$prefix"
        fi
    fi
}

# _chime_usage_of FLAG: how $command's flag shows its argument.
_chime_usage_of() {
    local flag usage
    while IFS=' ' read -r flag usage; do
        [[ $flag == "$1" ]] && echo "$usage"
    done < <(_chime_table flags "$command")
}

# _chime_after_command WORD...: the words between $command and $current.
_chime_after_command() {
    local word usage='' position=0 operands last
    for word; do
        if [[ -n $usage ]]; then
            usage=
        elif [[ $word == -* ]]; then
            usage=$(_chime_usage_of "$word")
            [[ $usage == \[* ]] && usage=
        else
            position=$((position + 1))
        fi
    done
    mapfile -t operands < <(_chime_table operands "$command")
    last=$((${#operands[@]} - 1))
    [[ ${operands[last]} == *...* ]] && ((position > last)) && position=$last
    if [[ -n $usage ]]; then
        _chime_argument "$usage" ''
    elif [[ $current == --*=* ]]; then
        _chime_argument "$(_chime_usage_of "${current%%=*}")" "${current%%=*}="
    elif [[ $current != -* && -n ${operands[position]-} ]]; then
        _chime_argument "${operands[position]}" ''
    else
        _chime_offer '' < <(_chime_table flags "$command" | grep -o '^--[^ ]*')
    fi
}

# COMP_WORDS is split at = and :, so this joins what has no blank between it in the line.
_chime_read_words() {
    local rest=${COMP_LINE:0:COMP_POINT} i word
    for ((i = 0; i <= COMP_CWORD; i++)); do
        [[ $i == 0 || $rest == [[:space:]]* ]] && words+=('')
        rest=${rest#"${rest%%[![:space:]]*}"}
        word=${rest:0:${#COMP_WORDS[i]}}
        rest=${rest:${#word}}
        words[-1]+=${word//[\\\"\']/}
    done
}

_chime() {
    local words=() current command='' commands kept
    COMPREPLY=()
    _chime_read_words
    current=${words[-1]}
    words=("${words[@]:1:${#words[@]}-2}")
    [[ ${words[0]-} == help ]] && words=("${words[@]:1}")

    commands=$(_chime_table commands)
    while ((${#words[@]})) && ! grep -qxF -- "$command" <<<"$commands"; do
        command+=${command:+ }${words[0]}
        words=("${words[@]:1}")
    done
    if grep -qxF -- "$command" <<<"$commands"; then
        _chime_after_command "${words[@]}"
    elif [[ -z $command && $current == -* ]]; then
        _chime_offer '' <<<$'--help\n--version'
    else
        _chime_offer '' < <(awk -v group="$command" \
            'group == "" { print $1 } $1 == group { print $2 }' <<<"$commands" | sort -u)
    fi

    [[ ${#COMPREPLY[@]} == 1 && ${COMPREPLY[0]} == *[=:] ]] && compopt -o nospace 2>/dev/null
    # Bash replaces only what follows the last = or :.
    kept=${current%"${current##*["${COMP_WORDBREAKS//[^=:]/}"]}"}
    COMPREPLY=("${COMPREPLY[@]#"$kept"}")
    return 0
}

complete -F _chime chime
