# shellcheck shell=sh
# Makes class.zip as Canvas does, and the gradebook that goes with it.
lab=programs/labs/strip-mining
mkdir class
cp $lab/solution.s class/alpha_11_901_strip-mining.s
cp $lab/wrong/drops-remainder.s class/beta_LATE_12_902_strip-mining-1.s
cp $lab/wrong/scalar.s class/gamma_13_903_lab.s
printf 'ADDV V1,"<b>&\033[2J\n' >'class/=HYPERLINK("x")<i>.s'
cp $lab/wrong/never-ends.s class/delta_14_904_lab.s
(cd class && zip -q ../class.zip ./*)
printf '%s\r\n' 'Student,ID,strip-mining (5),Total' '    Points Possible,,10.00,(read only)' \
    'Alpha,11,,0' 'Beta,12,,0' 'Gamma,13,1.00,0' 'Delta,14,,0' 'Epsilon,15,,0' >grades.csv
