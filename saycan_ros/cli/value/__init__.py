"""Collect trials, and train, adapt and judge the value function."""

from saycan_ros.cli.value import collect, evaluate, finetune, relabel, review, train

COMMANDS = (collect, train, finetune, evaluate, review, relabel)
