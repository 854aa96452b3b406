# Put your own name, source and licence here before you publish the problem.
name: Least Health
uuid: UUID
author: The minhp contributors
license: permission
validation: default
