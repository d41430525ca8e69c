"""What the PettingZoo and OpenSpiel adapters share: action numbers, arrays and rewards.

Private: any release can change it.
"""
