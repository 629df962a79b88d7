include(GNUInstallDirs)

# The worker needs no GUI library, so a server can have it alone.
install(TARGETS kneepoint-worker COMPONENT worker)
install(TARGETS kneepoint kneepoint-demo COMPONENT window)
install(FILES kneepoint.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT window)
install(FILES io.kneepoint.kneepoint.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo COMPONENT window)
install(FILES ../resources/kneepoint.svg
    DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps COMPONENT window)
install(FILES completion.bash
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME kneepoint COMPONENT window)
install(FILES completion.zsh
    DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions RENAME _kneepoint COMPONENT window)
install(FILES ../README.md worker.Containerfile kubernetes-rbac.yaml
    DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/kneepoint COMPONENT window)
install(DIRECTORY ../docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/kneepoint COMPONENT window)

function(install_manual program component)
    set(packed ${CMAKE_CURRENT_BINARY_DIR}/${program}.1.gz)
    add_custom_command(OUTPUT ${packed} COMMAND gzip -9nc ${CMAKE_CURRENT_SOURCE_DIR}/${program}.1 > ${packed}
        DEPENDS ${program}.1)
    add_custom_target(${program}-manual DEPENDS ${packed})
    add_dependencies(${program} ${program}-manual)
    install(FILES ${packed} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT ${component})
endfunction()

install_manual(kneepoint window)
install_manual(kneepoint-worker worker)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "Kneepoint" CACHE STRING "The maintainer that the packages name")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "capacity experiments and hardware sizing")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

set(CPACK_DEBIAN_WORKER_PACKAGE_NAME kneepoint-worker)
set(CPACK_DEBIAN_WORKER_PACKAGE_RECOMMENDS ca-certificates)
set(CPACK_DEBIAN_WORKER_DESCRIPTION "The load generator alone, without any GUI library.")

set(CPACK_DEBIAN_WINDOW_PACKAGE_NAME kneepoint)
# Qt loads these at run time, so no linker can tell of them.
set(CPACK_DEBIAN_WINDOW_PACKAGE_DEPENDS
    "kneepoint-worker (= ${PROJECT_VERSION}), libqt6sql6-sqlite, qt6-qpa-plugins, fonts-inter")
set(CPACK_DEBIAN_WINDOW_PACKAGE_RECOMMENDS "qt6-translations-l10n, qt6-wayland")
set(CPACK_DEBIAN_WINDOW_PACKAGE_SUGGESTS "openssh-client, kubernetes-client")
set(CPACK_DEBIAN_WINDOW_DESCRIPTION
    "Raises load in stages on HTTP, SSE, WebSocket and WebRTC servers, finds where
they degrade, and turns the healthy stages into a sizing table.")
include(CPack)
