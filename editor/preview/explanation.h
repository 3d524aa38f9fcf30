#pragma once

#include "preview/run.h"

#include <QList>

namespace farfield {

/// Why a cell is as it is, from the engine's own answers.
struct Explanation {
    using Facts = QList<std::pair<QString, QString>>;

    QString title;
    QString sentence;
    Facts facts;
    /// For each LOD that has any.
    Facts users;
    /// The newest first.
    Facts history;
};

/// For a past moment, it says what that moment recorded: the state, and the number of users but not their names.
Explanation explain(const Run& run, const Moment& moment, bool isPast, const Place& place, Time now);

/// "12.4 s".
QString spellSeconds(Time time);
/// "row 3, column 6 (grid 3, 2)".
QString spellCell(const Grid& grid, const EndlessCell& cell);

} // namespace farfield
