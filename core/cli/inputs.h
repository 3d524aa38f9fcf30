#pragma once

#include "farfield/authoring/project.h"

// Each of these prints what is wrong.
namespace farfield::cli {

std::optional<Project> loadProject(const std::string& file);
std::optional<Scenario> loadScenario(const std::string& file, const std::optional<Project>& project);

} // namespace farfield::cli
