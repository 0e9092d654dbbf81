# Writes the grade page of any JSON, for grade.test.js. .ci/steps/pages runs this folder's tests.
add_executable(grade_page_of grade_page_of.c)
target_link_libraries(grade_page_of PRIVATE chime_report)
