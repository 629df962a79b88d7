# ctest includes this as it starts, so the list of suites is always that of the programs as they are built.
function(add_suites folder program timed_by_default)
    execute_process(COMMAND ${program} --list-suites OUTPUT_VARIABLE listing RESULT_VARIABLE status TIMEOUT 60)
    string(REGEX MATCHALL "[^\n]+" lines "${listing}")
    if(NOT status EQUAL 0 OR NOT lines)
        # This fails in the same way, and shows why.
        add_test(${folder} ${program} --list-suites)
        return()
    endif()
    foreach(line IN LISTS lines)
        string(REGEX MATCH "^[^ ]+" suite "${line}")
        set(test ${folder}.${suite})
        add_test(${test} ${program} ${suite})
        set_tests_properties(${test} PROPERTIES TIMEOUT 600)
        if(timed_by_default AND NOT line MATCHES " untimed$")
            # Anything that ran beside a load test would contaminate it.
            set_tests_properties(${test} PROPERTIES RUN_SERIAL ON COST 1)
        else()
            # The higher cost starts these first, and so together.
            set_tests_properties(${test} PROPERTIES COST 2)
        endif()
    endforeach()
endfunction()
