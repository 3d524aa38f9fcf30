farfield_library(authoring src/project.cpp)
target_link_libraries(farfield_authoring PUBLIC Farfield::runtime Farfield::scenario Farfield::writing)
