#pragma once

class QToolBar;

namespace farfield {

class Viewport;
class Workbench;

/// Adds the chooser of profiles, which is there only in a world that has some.
void addProfileChooser(Workbench& bench, QToolBar& toolBar);
/// Fills a bar with what a game sets while it runs: the memory budget and the switches. The bar is hidden in a world
/// that has neither.
void addGameControls(Workbench& bench, Viewport& viewport, QToolBar& bar);

} // namespace farfield
