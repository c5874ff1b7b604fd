// The line under a slide's title, which is drawn from the left.
import QtQuick

Scene {
    id: rule

    entrance: 0.7

    Rectangle {
        width: Math.round(rule.width * rule.phase(0, rule.entrance))
        height: rule.height
        color: Show.look.accent
        opacity: 0.7
    }
}
