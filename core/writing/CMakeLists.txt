add_library(farfield_writing INTERFACE)
add_library(Farfield::writing ALIAS farfield_writing)
target_include_directories(farfield_writing INTERFACE include)
