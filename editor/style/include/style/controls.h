#pragma once

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QToolBar>

// Small input widgets for tool bars. They do not keep the keyboard focus, so shortcuts go on working.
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

/// Sets a combo box's items and current index, and returns whether the items changed.
inline bool setChoices(QComboBox& box, const QStringList& choices, int current) {
    QStringList items;
    for (int index = 0; index < box.count(); ++index) {
        items << box.itemText(index);
    }
    if (items != choices) {
        box.clear();
        box.addItems(choices);
    }
    box.setCurrentIndex(current);
    return items != choices;
}

/// A spin box on a tool bar, which can be hidden.
struct NumberField {
    NumberField(QToolBar& bar, const QString& name, const QString& prefix, const QString& suffix, double least,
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

    void display(bool visible, double value) const {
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
