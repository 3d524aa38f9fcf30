#pragma once

#include "farfield/authoring/project.h"

// Each of these prints what is wrong.
namespace farfield::cli {

std::optional<Project> loadProject(const std::string& file);
/// Applies the named profile to the world of `file`, and returns it. An empty name gives a profile that changes
/// nothing.
std::optional<Profile> applyProfile(const std::string& file, World& world, const std::string& name);
std::optional<Scenario> loadScenario(const std::string& file, const std::optional<Project>& project);
/// Opens a world, and refuses it if chunk files are missing: their cells would seem to weigh nothing and never load.
std::optional<Project> openWithItsFiles(Document& document);

} // namespace farfield::cli
