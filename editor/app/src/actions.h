#pragma once

#include "style/theme.h"

#include <QApplication>
#include <QFile>
#include <QLineEdit>
#include <QMenu>

namespace farfield {

struct ActionSpec {
    /// The action's object name, which tests use. If there is an icon of this name, the action gets it.
    QString id;
    QString text;
    QKeySequence shortcut;
    QString purpose;
};

template <class Slot>
QAction* addCommand(QMenu& menu, const ActionSpec& spec, Slot&& slot) {
    QAction* action = menu.addAction(spec.text);
    action->setObjectName(spec.id);
    action->setShortcut(spec.shortcut);
    if (QFile::exists(":/icons/" + spec.id + ".svg")) {
        action->setIcon(themedIcon(spec.id));
    }
    const QString purpose = spec.purpose.isEmpty() ? action->iconText() : spec.purpose;
    action->setToolTip(spec.shortcut.isEmpty()
                           ? purpose
                           : QString("%1 (%2)").arg(purpose, spec.shortcut.toString(QKeySequence::NativeText)));
    QObject::connect(action, &QAction::triggered, action, [] { // commit any text that is being typed
        if (auto* field = qobject_cast<QLineEdit*>(QApplication::focusWidget());
            field != nullptr && field->isModified()) {
            field->clearFocus();
        }
    });
    QObject::connect(action, &QAction::triggered, action, std::forward<Slot>(slot));
    return action;
}

template <class Slot>
QAction* addToggle(QMenu& menu, const ActionSpec& spec, Slot&& slot) {
    QAction* action = addCommand(menu, spec, std::forward<Slot>(slot));
    action->setCheckable(true);
    action->setIconVisibleInMenu(false);
    return action;
}

} // namespace farfield
