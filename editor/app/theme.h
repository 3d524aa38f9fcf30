#pragma once

namespace farfield {

/// Sets the application's style, palette and icon.
void applyTheme();

} // namespace farfield
