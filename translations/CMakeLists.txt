# The source text is English; its catalogue holds only the plural forms. `packaging/dev translate` updates it.
set(compiled ${CMAKE_CURRENT_BINARY_DIR}/kneepoint_en.qm)
add_custom_command(
    OUTPUT ${compiled}
    COMMAND Qt6::lrelease -silent ${CMAKE_CURRENT_SOURCE_DIR}/kneepoint_en.ts -qm ${compiled}
    DEPENDS kneepoint_en.ts)
add_library(kneepoint_translations STATIC kneepoint_en.ts)
target_link_libraries(kneepoint_translations PUBLIC Qt6::Core)
qt_add_resources(kneepoint_translations translations
    PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled})
set_target_properties(kneepoint_translations PROPERTIES LINKER_LANGUAGE CXX)
