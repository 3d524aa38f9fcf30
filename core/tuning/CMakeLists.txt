add_library(farfield_tuning INTERFACE)
add_library(Farfield::tuning ALIAS farfield_tuning)
target_include_directories(farfield_tuning INTERFACE include)
