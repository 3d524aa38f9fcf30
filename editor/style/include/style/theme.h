#pragma once

#include "farfield/viewport/view_style.h"
#include "farfield/world/validation.h"

#include <QIcon>

namespace farfield {

enum class Theme : std::uint8_t { dark, light };

/// Sets the application's style, palette and icon.
void applyTheme(Theme theme = Theme::dark);
Theme currentTheme();

/// An icon from resources/icons, tinted with the current palette's text colour.
QIcon themedIcon(const QString& name);
QIcon markIcon(Mark mark, int lod);
QIcon severityIcon(Severity severity);
/// The colour of what holds, or has got better.
inline QColor passColour() {
    return {0x1F, 0xA8, 0x80};
}
/// The colour of a value that is over its limit.
inline QColor alarmColour() {
    return {0xE5, 0x48, 0x4D};
}

} // namespace farfield
