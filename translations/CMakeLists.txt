# The source text is English, so its catalogue holds only the plural forms. `packaging/dev translate` updates both.
foreach(language en ru)
    set(compiled ${CMAKE_CURRENT_BINARY_DIR}/kneepoint_${language}.qm)
    add_custom_command(
        OUTPUT ${compiled}
        COMMAND Qt6::lrelease -silent ${CMAKE_CURRENT_SOURCE_DIR}/kneepoint_${language}.ts -qm ${compiled}
        DEPENDS kneepoint_${language}.ts)
    list(APPEND catalogues ${compiled})
endforeach()
add_library(kneepoint_translations STATIC kneepoint_en.ts)
target_link_libraries(kneepoint_translations PUBLIC Qt6::Core)
qt_add_resources(kneepoint_translations translations
    PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${catalogues})
set_target_properties(kneepoint_translations PROPERTIES LINKER_LANGUAGE CXX)
