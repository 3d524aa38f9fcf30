#pragma once

#include "farfield/authoring/project.h"

#include <functional>

// Each of these prints what is wrong.
namespace farfield::cli {

std::optional<Project> loadProject(const std::string& file);
std::optional<Scenario> loadScenario(const std::string& file, const std::optional<Project>& project);
/// Does nothing, and succeeds, without a name. It replaces only a file that starts like the new one, as one from an
/// earlier run does: a slip on the command line must not cost a scenario or a trace.
bool saveIfNamed(const std::string& file, const std::function<std::string()>& bytes);

} // namespace farfield::cli
