#pragma once

#include "farfield/viewport/visual_language.h"
#include "farfield/world/validation.h"

#include <QIcon>

namespace farfield {

enum class Theme : std::uint8_t { dark, light };

/// Sets the application's style, palette and icon.
void applyTheme(Theme theme = Theme::dark);
Theme currentTheme();

/// One of resources/icons, in the palette's text colour whatever that becomes.
QIcon themedIcon(const QString& name);
QIcon markIcon(Mark mark, int lod);
QIcon severityIcon(Severity severity);
/// For a figure that is over its limit.
inline QColor alarmColour() {
    return {0xE5, 0x48, 0x4D};
}

} // namespace farfield
