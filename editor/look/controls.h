#pragma once

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QToolBar>

// The small fields of tool bars. They leave the keyboard to the shortcuts, and say what they are in a tooltip.
namespace farfield {

inline QComboBox* addChooser(QToolBar& bar, const QString& name, int letters) {
    auto* box = new QComboBox;
    box->setAccessibleName(name);
    box->setToolTip(name);
    box->setFocusPolicy(Qt::TabFocus);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setFixedWidth(box->fontMetrics().horizontalAdvance('0') * letters + 30);
    bar.addWidget(box);
    return box;
}

/// Returns whether the choices changed.
inline bool setChoices(QComboBox& box, const QStringList& choices, int current) {
    QStringList present;
    for (int place = 0; place < box.count(); ++place) {
        present << box.itemText(place);
    }
    if (present != choices) {
        box.clear();
        box.addItems(choices);
    }
    box.setCurrentIndex(current);
    return present != choices;
}

/// A figure on a tool bar, which can be hidden.
struct FigureField {
    FigureField(QToolBar& bar, const QString& name, const QString& prefix, const QString& suffix, double least,
                double most)
        : box(new QDoubleSpinBox) {
        box->setAccessibleName(name);
        box->setToolTip(name);
        box->setPrefix(prefix);
        box->setSuffix(suffix);
        box->setDecimals(0);
        box->setRange(least, most);
        box->setKeyboardTracking(false);
        box->setFixedWidth(box->fontMetrics().horizontalAdvance(prefix + "00000" + suffix) + 28);
        QObject::connect(box, &QAbstractSpinBox::editingFinished, box, &QWidget::clearFocus);
        action = bar.addWidget(box);
    }

    void present(bool visible, double value) const {
        const QSignalBlocker quiet(box);
        action->setVisible(visible);
        if (box->value() != value) {
            box->setValue(value);
        }
    }

    QDoubleSpinBox* box;
    QAction* action = nullptr;
};

} // namespace farfield
