; From a platform's zip to the gradebook and the exports.
; $ sh make-class.sh
; $ chime grade programs/labs/strip-mining class.zip --gradebook grades.csv --feedback feedback --html class.html
; $ tr -d '\r' <grades-filled.csv; ls feedback; cat feedback/12.txt; grep -c '<i>' class.html
; $ chime grade programs/labs/strip-mining class.zip --gradebook grades.csv
; $ chime grade programs/labs/strip-mining class.zip --gradebook grades.csv --filled grades.csv
; $ chime grade programs/labs/strip-mining class.zip --gradebook grades.csv -o grades.csv --force
; $ chime grade programs/labs/strip-mining class.zip --csv -o grades.csv
; $ chime grade programs/labs/strip-mining class.zip --gradebook grades.csv --filled grades.csv --force --json 2>&1 | grep -A15 '"gradebook"'; cmp grades.csv grades-filled.csv
; $ chime grade programs/labs/strip-mining class.zip --gradebook grades.csv --column lab
; $ cp -r programs/labs/strip-mining/ lab; chime grade lab class.zip -o lab/solution.s
; $ chime grade programs/labs/strip-mining class --csv
; $ chime grade programs/labs/strip-mining class/=* class/alpha* --format junit
; $ for format in gradescope autolab prairielearn; do chime grade programs/labs/strip-mining class/gamma* --format $format; done
; $ chime grade programs/labs/strip-mining class/=* --format prairielearn | head -7
; $ chime grade programs/labs/strip-mining class/* --format autolab
; $ chime grade programs/labs/strip-mining class --format canvas
; $ chime grade programs/labs/strip-mining class/alpha* --check --json
; $ chime grade programs/labs/strip-mining class/beta* --check --reveal | grep -A1 hidden
; $ chime grade programs/labs/strip-mining class/beta* --check >/dev/null
; $ chime grade programs/labs/strip-mining missing.s | head -3
; Feedback replaces only feedback, and no output replaces a table.
; $ chime grade programs/labs/strip-mining class.zip --feedback feedback >/dev/null; echo HALT >feedback/13.txt; chime grade programs/labs/strip-mining class.zip --feedback feedback >/dev/null; cat feedback/13.txt
; $ chime grade programs/labs/strip-mining class.zip --html grades.csv
; $ printf '%s\n' 'Identifier,Grade,Maximum Grade' 'Participant 5,,100.00' >moodle.csv; mkdir A_5_assignsubmission_file; cp class/alpha* A_5*; chime grade programs/labs/strip-mining A_5* --gradebook moodle.csv --csv
; $ chime grade programs/labs/chaining class/alpha* --format autolab
; The reference's warnings quote it, so no format that a student sees has them.
; $ sed -i '1i DADD R20,R21,R21' lab/solution.s; for flag in --csv --format=autolab --format=gradescope --format=prairielearn; do chime grade lab class/alpha* $flag 2>&1 | grep -c 'DADD R20'; done; true
; Nor do its errors, which keep their place.
; $ sed -i '1i SECRET V1' lab/solution.s; for flag in --csv --format=junit --format=autolab '--format=autolab --reveal'; do chime grade lab class/alpha* $flag 2>&1 | grep -c SECRET; done; chime grade lab class/alpha* --format gradescope
; $ echo 'top: J top' >lab/solution.s; chime grade lab class.zip
; An interrupted run writes nothing.
; $ echo 'top: J top' >loop.s; echo '{format: 1, name: strip-mining, tests: [{max_cycles: 1, max_instructions: 1000000000000}]}' >long.yaml
; $ timeout -s INT 1 chime grade long.yaml loop.s --gradebook grades.csv --filled new.csv --feedback new -o new.txt 2>/dev/null; ls | grep -c '^new'
